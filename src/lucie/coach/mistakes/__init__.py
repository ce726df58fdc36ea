"""What a move cost, and why. docs/studying/coach-methods.md says what each reason rests on."""
