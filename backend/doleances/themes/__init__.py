"""What the answers say, as a tree of named themes."""
