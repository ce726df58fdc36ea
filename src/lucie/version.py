"""This release's number, which the build reads too."""

VERSION = "2.0.0"
