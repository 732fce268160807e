"""Posts rolls to Discord channels through webhooks. It is off until it is set up."""
