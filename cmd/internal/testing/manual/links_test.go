package manual

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

const (
	root  = "../../../.."
	index = "docs/README.md"
)

var (
	codeBlock = regexp.MustCompile("(?ms)^```.*?^```")
	codeSpan  = regexp.MustCompile("`[^`\n]*`")
	// A target with a colon is on the web, and is not checked.
	relativeLink = regexp.MustCompile(`\]\(([^):]+)\)`)
	heading      = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor  = regexp.MustCompile(`[^\pL\pN _-]`)
)

// A link leads to a file, given by its path from the root, and perhaps to a heading in it.
type link struct {
	file   string
	anchor string
}

func linksFrom(t *testing.T, tree fs.FS, page string) []link {
	t.Helper()
	text, err := fs.ReadFile(tree, page)
	if err != nil {
		t.Fatal(err)
	}
	prose := codeSpan.ReplaceAll(codeBlock.ReplaceAll(text, nil), nil)
	var links []link
	for _, match := range relativeLink.FindAllSubmatch(prose, -1) {
		file, anchor, _ := strings.Cut(string(match[1]), "#")
		if file == "" {
			file = path.Base(page)
		}
		links = append(links, link{file: path.Join(path.Dir(page), file), anchor: anchor})
	}
	return links
}

// anchors returns the names that GitHub gives to a page's headings.
func anchors(text []byte) []string {
	var names []string
	for _, match := range heading.FindAllSubmatch(codeBlock.ReplaceAll(text, nil), -1) {
		name := notInAnchor.ReplaceAllString(strings.ToLower(string(match[1])), "")
		names = append(names, strings.ReplaceAll(name, " ", "-"))
	}
	return names
}

func (l link) follow(tree fs.FS) error {
	if l.anchor == "" {
		_, err := fs.Stat(tree, l.file)
		return err
	}
	text, err := fs.ReadFile(tree, l.file)
	if err != nil {
		return err
	}
	if !slices.Contains(anchors(text), l.anchor) {
		return fmt.Errorf("%s has no heading for #%s", l.file, l.anchor)
	}
	return nil
}

// pagesFromRoot returns the pages' paths in the form that links have.
func pagesFromRoot(t *testing.T) []string {
	t.Helper()
	var pages []string
	for _, page := range Pages(t, root) {
		pages = append(pages, strings.TrimPrefix(filepath.ToSlash(page), root+"/"))
	}
	return pages
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	tree := os.DirFS(root)
	followed := 0
	for _, page := range append(pagesFromRoot(t), "CHANGELOG.md") {
		for _, l := range linksFrom(t, tree, page) {
			followed++
			if err := l.follow(tree); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
	if followed < 200 {
		t.Errorf("only %d links were found", followed)
	}
}

func TestEveryPageIsInTheIndex(t *testing.T) {
	listed := linksFrom(t, os.DirFS(root), index)
	for _, page := range pagesFromRoot(t) {
		needsEntry := page != index && page != "README.md"
		if needsEntry && !slices.Contains(listed, link{file: page}) {
			t.Errorf("%s does not list %s", index, page)
		}
	}
}

func TestBrokenLinksAreNoticed(t *testing.T) {
	tree := fstest.MapFS{
		"docs/a.md": {Data: []byte("# Top\n[1](#top) [2](../b.md#whose-fault-is-it) [3](https://example.org) `[4](code.md)`\n" +
			"[5](b.md) [6](../b.md#a-comment) [7](#bottom)\n")},
		"b.md": {Data: []byte("## Whose fault is it?\n```sh\n# a comment\n```\n")},
	}
	var broken []link
	for _, l := range linksFrom(t, tree, "docs/a.md") {
		if l.follow(tree) != nil {
			broken = append(broken, l)
		}
	}
	want := []link{{file: "docs/b.md"}, {file: "b.md", anchor: "a-comment"}, {file: "docs/a.md", anchor: "bottom"}}
	if !slices.Equal(broken, want) {
		t.Errorf("the broken links are %v, want %v", broken, want)
	}
}
