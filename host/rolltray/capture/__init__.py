"""Real dice at the table: joins the camera, the reader and the keeper, to make throws rolls."""
