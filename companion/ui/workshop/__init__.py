"""The screens on which a parent teaches the app their own edition."""
