// Package diplomacy is Allan Calhamer's game for seven, on the standard map. It follows the
// rules of 2000. "DATC" in a comment cites the Diplomacy Adjudicator Test Cases, version 2.4.
package diplomacy
