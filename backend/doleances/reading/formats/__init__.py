"""From a file of any format to a table of strings. A format's library is imported only to read that format."""
