"""The Irn role-playing system: one file for each chapter of the rules."""
