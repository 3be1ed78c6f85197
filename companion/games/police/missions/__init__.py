"""Fred on the Run: the missions in which the cars hunt Fred together, and the app plays him."""
