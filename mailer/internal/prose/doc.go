// Package prose cleans plain text, and tells kinds of line apart by their shape: a date, a label,
// a rule, something like an order. Shapes are much the same in every language, so it knows few words.
//
// Every function is pure, and takes time in proportion to its text. Packages quote and message weigh what it finds.
package prose
