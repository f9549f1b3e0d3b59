"""The Jungle Cruise. The numbers in comments (C4) are those of rules.md in this package."""
