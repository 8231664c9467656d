"""The campaign's file and the user's folder: transactions, backups, failures, preferences."""
