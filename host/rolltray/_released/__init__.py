"""Keeps programs working that were written against a release. Nothing else imports it."""
