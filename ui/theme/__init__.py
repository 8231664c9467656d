"""The look of the app: colours, fonts and sizes."""
