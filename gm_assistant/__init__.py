"""Everything in GM Assistant that needs no window."""

from gm_assistant import moved

__version__ = "0.1.0"

moved.forward_old_names()
