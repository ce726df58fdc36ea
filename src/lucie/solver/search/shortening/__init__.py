"""From the first line that a search finds to a short one that the rules have checked."""
