"""One module for each command, named after it. Each defines a click `command`."""
