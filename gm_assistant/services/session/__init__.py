"""The step in hand, who is being asked, and who listens. The window and any other view only draw it."""
