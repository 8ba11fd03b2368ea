"""The local page: routes over the same calls as the commands."""
