"""`python -m lucie`."""

from lucie.cli import main

if __name__ == "__main__":
    main()
