"""Every file of the family's."""
