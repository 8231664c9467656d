"""Shows views and sends commands. One folder for each screen."""
