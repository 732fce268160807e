"""What is stored of taught dice: their names and owners, their examples, and their rolls."""
