"""The few general widgets that Textual lacks, and its own with our keys."""
