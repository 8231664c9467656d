"""The GM's side of the phones. None of it is imported until they are turned on."""
