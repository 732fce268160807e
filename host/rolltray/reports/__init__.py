"""What is worked out from the logbook when asked for: exports, fairness and the doctor."""
