// Package quote finds what the sender of a reply typed, among the quotations, signatures and notices
// that mail programs and gateways put round it. It works on text and HTML, and knows nothing of MIME.
//
// A text goes through these steps, which start at [Page.Typed]:
//
//  1. A [Page] gathers its lines (page.go). HTML is laid out as its writer saw it, and each line
//     keeps what the tags said about it (html.go, htmlstyle.go, htmltable.go).
//  2. PGP's armour is taken off (armour.go).
//  3. The lines are split into quotations and the passages between them (quotation.go). A quotation is
//     known by its marks (marks.go), by what introduces it (introduction.go, headerblock.go), or by the
//     frame round every letter of ours (frame.go). Press keeps whatever it quotes (press.go).
//  4. Signatures, banners and footers are trimmed from the passages (signature.go, notice.go).
//  5. Whatever was left out is listed, with the reason (omission.go).
//
// Later, the fingerprints of earlier letters (fingerprint.go) show which of the omitted lines
// may have been typed after all (strays.go), so that the sender can be told.
//
// A letter of ours is never taken for typing, however it is quoted, as long as its first line is there.
// If only its end is, and a guess could play an old order, the result is [ErrUnclear] and no lines.
// Time and memory are bounded whatever the text.
package quote
