// Package paging handles the commands that ask for a list, and divides lists into pages.
//
// A list can be long, and all mail waits for the transaction that carries out a command. So such a command
// only leaves a note with a question in it. The list is made afterwards, in a transaction that only reads.
package paging

import (
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// These are the lengths of a page: in single lines, in paragraphs such as offers, and in tournaments with their tables.
const (
	Lines      = 200
	Paragraphs = 100
	Tables     = 5
)

// Question takes any PAGE and its number off the end of a command, and starts a question with what is left.
func Question(tx *clubtx.Tx, w *command.Words) (templates.Question, error) {
	q := templates.Question{List: w.Verb.Name, Reader: int(tx.Sender.ID), Host: tx.Sender.Host, Page: 1}
	if tx.Sender.Host {
		q.Page = 0 // The host gets the whole list.
	}
	rest, page, paged := command.CutPage(w.Rest)
	if paged && page == 0 {
		return q, command.Wrong("There is no such page. The first is PAGE 1.")
	}
	if paged {
		q.Page = page
		w.Rest = rest
	}
	q.Command = strings.Join(append([]string{w.Verb.String()}, w.Rest...), " ")
	return q, nil
}

// Ask leaves a question to be answered, once however it was spelt. The command must have no more words.
func Ask(tx *clubtx.Tx, w *command.Words, q templates.Question) error {
	if err := w.End(); err != nil {
		return err
	}
	asked := slices.ContainsFunc(tx.Notes.Answer, func(n templates.Note) bool {
		if n.Question == nil {
			return false
		}
		earlier := *n.Question
		earlier.Command = q.Command
		return earlier == q
	})
	if !asked {
		tx.Answer(templates.Note{Kind: templates.NoteQuestion, Name: commandFor(q, q.Page), Question: &q})
	}
	return nil
}

// AskPlain carries out a command that asks for a list, and takes nothing but a page.
func AskPlain(tx *clubtx.Tx, w *command.Words) error {
	q, err := Question(tx, w)
	if err != nil {
		return err
	}
	return Ask(tx, w, q)
}

func commandFor(q templates.Question, page int) string {
	if page <= 1 {
		return q.Command
	}
	return fmt.Sprint(q.Command, " PAGE ", page)
}

// Window is the part of a list that a question asks for.
func Window(q templates.Question, pageLength int) store.Window {
	if q.Page == 0 {
		return store.Window{}
	}
	return store.Window{Skip: (q.Page - 1) * pageLength, Take: pageLength}
}

// Within returns a part of a list. The zero Window has all of it.
func Within[T any](list []T, w store.Window) []T {
	if w.Take == 0 {
		return list
	}
	return list[min(w.Skip, len(list)):min(w.Skip+w.Take, len(list))]
}

// Footer says which page was asked for, and how to get others. It is nil for a list that is all on that page.
func Footer(q templates.Question, pageLength, total int) *templates.Paging {
	p := &templates.Paging{Page: q.Page, Pages: max(1, (total+pageLength-1)/pageLength)}
	if q.Page == 0 || q.Page == 1 && p.Pages == 1 {
		return nil
	}
	if q.Page < p.Pages {
		p.Next = commandFor(q, q.Page+1)
	}
	if q.Page > 1 {
		p.First = q.Command
	}
	return p
}
