"""What staff may not do in their own cause, and the record of what they have done."""
