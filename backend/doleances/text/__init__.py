"""From written answers to words and clauses."""
