"""What changes from run to run, or must not be stored: paths, ids, secrets and the time."""
