"""How an Irn fight is shown, and what is offered in it."""
