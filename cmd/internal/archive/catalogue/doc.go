// Package catalogue decides what is on each of the site's pages about the whole club, and which of them a change touches.
//
// A [Catalogue] is held in memory. It files each game on the lists that show it (shelf.go), and counts it in running
// totals (tally.go), from which it can be taken out again. [Catalogue.Print] then hands over only the pages that
// may have changed. What is on a page depends on what the catalogue holds, and never on the order in which that came.
//
// No page grows with the club's history. A list is cut into pages by the weight of its lines, or else shows only its
// first few, and leaves the rest to the search.
package catalogue
