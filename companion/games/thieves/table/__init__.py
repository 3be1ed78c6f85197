"""The things on the table: setting them up, following them with the camera and putting them back."""
