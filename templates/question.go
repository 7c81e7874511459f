package templates

import "slices"

// Question is a request for one of the club's lists. It stands in a letter, as a note, until the list has been made.
type Question struct {
	// Command is how to ask for it, without the page.
	Command string
	// List is the command's verb. Pool, Name or Member may say which one is meant.
	List   string
	Pool   string `json:",omitempty"`
	Name   string `json:",omitempty"`
	Member int    `json:",omitempty"`
	// Page counts from 1. It is 0 for the whole list, which only the host is given.
	Page int
	// Reader is the number of the member who asked, or 0. Host is true at the command line.
	Reader int  `json:",omitempty"`
	Host   bool `json:",omitempty"`
}

// Paging says which part of a long answer this is.
type Paging struct {
	// Page counts from 1, and is more than Pages if there is no such page. Pages is 0 if they were not counted.
	Page, Pages int
	// Next is the command for the following page, and First that for the first. Either is empty if it is this one, or there is none.
	Next, First string `json:",omitempty"`
}

// Beyond reports whether the page asked for is past the end.
func (p *Paging) Beyond() bool { return p != nil && p.Pages > 0 && p.Page > p.Pages }

// Long reports whether a letter answers something that is too slow for a transaction.
func (l Letter) Long() bool {
	if l.History != nil || l.Review != nil || l.Receipt != nil && l.Receipt.Queries != nil {
		return true
	}
	return slices.ContainsFunc(l.Notes, func(n Note) bool { return n.Question != nil })
}
