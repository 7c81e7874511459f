package archive

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/induna/induna/cmd/internal/archive/catalogue"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/templates"
)

// printer writes the pages that the catalogue hands it. Running a template is the slow part, so a page ends with a seal:
// a digest of itself and of what it was made from. A page whose seal still fits is left alone.
//
// A page whose template asked the catalogue a question depends on more than its contents, and has no seal.
// It is remembered instead, and made again when an answer changes.
type printer struct {
	*Archive
	folder *siteFolder
	site   *builtSite
	// printed has every file that was handed over, and stale the pages whose answers have changed.
	printed, stale map[string]bool
	// err is the first failure. The other pages are written all the same.
	err error
}

// askingPage is one whose template asked something.
type askingPage struct {
	template string
	contents templates.Contents
	source   engine.Digest
	asked    map[catalogue.Question]bool
}

// askingPages has them by path, and their paths by what they asked.
type askingPages struct {
	byPath     map[string]askingPage
	byQuestion map[catalogue.Question]map[string]bool
}

func newAskingPages() askingPages {
	return askingPages{byPath: map[string]askingPage{}, byQuestion: map[catalogue.Question]map[string]bool{}}
}

func (a askingPages) add(path string, page askingPage) {
	a.byPath[path] = page
	for question := range page.asked {
		if a.byQuestion[question] == nil {
			a.byQuestion[question] = map[string]bool{}
		}
		a.byQuestion[question][path] = true
	}
}

func (a askingPages) forget(path string) {
	for question := range a.byPath[path].asked {
		delete(a.byQuestion[question], path)
	}
	delete(a.byPath, path)
}

func (a *Archive) newPrinter(f *siteFolder, site *builtSite) *printer {
	return &printer{Archive: a, folder: f, site: site, printed: map[string]bool{}, stale: map[string]bool{}}
}

func (p *printer) fail(err error) { p.err = cmp.Or(p.err, err) }

func (p *printer) printShared() {
	files, err := p.Pages.SharedFiles(p.Club)
	p.fail(err)
	for name, data := range files {
		p.File(name, data)
	}
}

func (p *printer) printChanges() {
	for _, question := range p.site.catalogue.Answered() {
		for path := range p.site.asking.byQuestion[question] {
			p.stale[path] = true
		}
	}
	p.site.catalogue.Print(p)
	for path := range p.stale {
		page := p.site.asking.byPath[path]
		p.Page(path, page.template, page.contents)
	}
}

// removeUnprinted is for when the whole catalogue has been printed.
func (p *printer) removeUnprinted() {
	for _, shard := range p.folder.pages {
		for name := range shard {
			// After a failure, a style sheet may be wanted though it could not be made.
			if !p.printed[name] && (p.err == nil || strings.Contains(name, "/")) {
				p.Remove(name)
			}
		}
	}
}

// Page writes one, unless it is right already.
func (p *printer) Page(path, template string, contents templates.Contents) {
	p.printed[path] = true
	stale := p.stale[path]
	delete(p.stale, path)
	text, err := json.Marshal(contents)
	if err != nil {
		p.fail(fmt.Errorf("encoding what is on %s: %w", path, err))
		return
	}
	source := engine.Digest(sha256.Sum256(fmt.Appendln(text, path, template, p.Club, p.Pages.Digest, p.Program)))
	if old, asked := p.site.asking.byPath[path]; asked && old.source == source && !stale || !asked && p.isSealed(path, source) {
		return
	}
	p.site.asking.forget(path)
	inquiry := catalogue.Inquiry{Catalogue: p.site.catalogue, Asked: map[catalogue.Question]bool{}}
	page, err := p.Pages.ClubPage(p.Club, inquiry, path, template, contents)
	if err != nil {
		p.fail(fmt.Errorf("making %s: %w", path, err))
		return
	}
	if len(inquiry.Asked) == 0 {
		page = append(page, seal(page, source)...)
	} else {
		p.site.asking.add(path, askingPage{template: template, contents: contents, source: source, asked: inquiry.Asked})
	}
	p.File(path, page)
}

func seal(page []byte, source engine.Digest) []byte {
	sum := sha256.Sum256(page)
	return fmt.Appendf(nil, "<!-- %x -->\n", sha256.Sum256(append(sum[:], source[:]...)))
}

// isSealed reports whether a page is in the manifest, is whole, and was made from some source.
func (p *printer) isSealed(path string, source engine.Digest) bool {
	if !p.folder.hasPage(path) {
		return false
	}
	text, err := p.folder.root.ReadFile(path)
	end := bytes.LastIndex(text, []byte("<!-- "))
	return err == nil && end >= 0 && bytes.Equal(text[end:], seal(text[:end], source))
}

// File writes one, unless it is right already.
func (p *printer) File(path string, data []byte) {
	p.printed[path] = true
	if !p.folder.hasPage(path) {
		if err := p.folder.noteUnlisted([]string{path}); err != nil {
			p.fail(err)
			return
		}
	}
	if err := p.folder.write(path, data); err != nil {
		p.fail(err)
		return
	}
	p.folder.listPage(path, true)
}

// Remove removes a file, if it is the site's own.
func (p *printer) Remove(path string) {
	delete(p.stale, path)
	p.site.asking.forget(path)
	if p.folder.hasPage(path) {
		p.folder.remove(path)
		p.folder.listPage(path, false)
	}
}
