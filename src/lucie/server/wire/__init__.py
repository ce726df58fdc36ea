"""The JSON that travels: answers, refusals and their description."""
