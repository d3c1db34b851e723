"""From words and spans of text to vectors."""
