package webmail

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"html/template"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/induna/induna/mailer"
)

// page is what a template is given. Each uses only its own fields.
type page struct {
	Title   string
	Mailbox *mailboxView
	Letter  *letter
	Start   startMenu
	// Friend is set once a challenge has gone.
	Friend *friendsInbox
	Posted *posted
	// Problem is what went wrong, and Typed the text that it must not lose.
	Problem, Typed string
	// Next is where a login leads, or the way back from a problem.
	Next string
}

var pageFuncs = template.FuncMap{"when": when, "size": size, "ticket": rand.Text, "fileLimits": fileLimits}

// when words a letter's time in this machine's zone, which on loopback is the reader's.
func when(t time.Time) string {
	t = t.Local()
	now := time.Now()
	switch {
	case t.Year() != now.Year():
		return t.Format("2 Jan 2006")
	case t.YearDay() != now.YearDay():
		return t.Format("2 Jan")
	}
	return t.Format("15:04")
}

func size(n int) string { return fmt.Sprintf("%d KB", (n+1023)/1024) }

func (s *Server) render(w http.ResponseWriter, status int, name string, p page) error {
	var out bytes.Buffer
	if err := s.pages.ExecuteTemplate(&out, name+".html", p); err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = out.WriteTo(w) // A browser that has gone needs no more.
	return nil
}

// problem is an error in words for the reader.
type problem struct {
	status int
	text   string
}

func (p problem) Error() string { return p.text }

var errNoPage = problem{http.StatusNotFound, "There is no such page."}

// fromScript is true of the page's own script, which wants a sentence and not a page.
func fromScript(r *http.Request) bool { return r.Header.Get("Accept") == "text/plain" }

// showError answers with a page that keeps what was typed, or with a sentence for the page's script.
func (s *Server) showError(w http.ResponseWriter, r *http.Request, err error) {
	p := problemOf(err)
	if !fromScript(r) {
		err := s.render(w, p.status, "problem", page{Title: "Not done", Problem: p.text, Typed: r.PostForm.Get("text"), Next: wayBack(r)})
		if err == nil {
			return
		}
	}
	http.Error(w, p.text, p.status)
}

// wayBack is the inbox that a request came from, which may not be the first one.
func wayBack(r *http.Request) string {
	name := r.Form.Get("from")
	if rest, found := strings.CutPrefix(r.URL.EscapedPath(), "/m/"); found {
		escaped, _, _ := strings.Cut(rest, "/")
		name, _ = url.PathUnescape(escaped) // A name that cannot be read is no mailbox's.
	}
	address, err := clubAddress(name)
	if err != nil {
		return "/"
	}
	return homeOf(address) + "/inbox"
}

func problemOf(err error) problem {
	if errors.Is(err, mailer.ErrGone) {
		return problem{http.StatusNotFound, "That letter is not in this folder. A mail program may have moved or deleted it."}
	}
	if p, ok := errors.AsType[problem](err); ok {
		return p
	}
	return problem{http.StatusBadGateway, fmt.Sprintf("The post office failed (%v). Try again.", err)}
}
