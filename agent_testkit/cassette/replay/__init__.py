"""Find the recorded call for a request, or say why there is none."""
