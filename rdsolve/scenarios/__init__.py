"""Whether files are what their `[expect]` tables say."""
