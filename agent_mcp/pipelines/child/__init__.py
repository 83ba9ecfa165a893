"""What runs inside the sandbox. Nothing here is imported by the parent process."""
