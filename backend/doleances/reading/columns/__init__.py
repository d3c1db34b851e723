"""Understand each column from its title and its content."""
