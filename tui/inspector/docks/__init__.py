"""The lists that dock under the selection and point into it."""
