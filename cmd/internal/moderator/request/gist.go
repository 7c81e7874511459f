package request

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/induna/induna/engine"
)

// Gist is the same for two letters that ask for the same things. Digests of it are stored, to know
// a second copy of a letter by, so its text must never change. It only looks like Go.
func (r ForGame) Gist() string {
	typed := r.Orders.Orders()
	if r.Labelled != nil {
		typed = r.unlabelled
	}
	orders := strings.Fields(strings.ToUpper(strings.Join(typed, " ; ")))
	for _, c := range r.Commands {
		orders = append(orders, c.Gist())
	}
	for _, line := range r.Unread.Mistakes {
		orders = append(orders, line.Text)
	}
	for _, s := range r.sends {
		if !s.all || s.file != "" {
			orders = append(orders, fmt.Sprint("SEND ", s.file, s.to))
		}
	}
	otherMistakes := len(r.Wrong) - len(r.Orders.With(engine.Wrong)) - r.fileFaults
	return fmt.Sprintf("%q %s %q %v %d", orders, listGist("moderator.press", r.pressAsTyped(), pressGist), r.Said, r.Trial, otherMistakes)
}

// pressAsTyped has all the files as one piece, since who would get them depends on which orders are right, which changes once they are played.
func (r ForGame) pressAsTyped() (all []Press) {
	for _, p := range r.Press {
		if p.Files == nil {
			all = append(all, p)
		}
	}
	if len(r.Files) == 0 {
		return all
	}
	attached := Press{To: r.otherSeats, Open: true, Lines: []string{}}
	for _, a := range r.Files {
		attached.Files = append(attached.Files, FileOf(a))
	}
	return append(all, attached)
}

func pressGist(p Press) string {
	return fmt.Sprintf("moderator.press{to:%s, lines:%s, open:%t, withheld:%t, grey:%t, files:%s}",
		listGist("engine.Role", p.To, func(role engine.Role) string { return strconv.Quote(string(role)) }),
		listGist("string", p.Lines, strconv.Quote), p.Open, p.Withheld, p.Grey, listGist("engine.File", p.Files, fileGist))
}

func fileGist(f engine.File) string {
	var sum []string
	for _, b := range f.SHA256 {
		sum = append(sum, fmt.Sprintf("%#x", b))
	}
	return fmt.Sprintf("engine.File{Name:%q, MediaType:%q, Size:%d, SHA256:engine.Digest{%s}, Data:[]uint8(nil)}",
		f.Name, f.MediaType, f.Size, strings.Join(sum, ", "))
}

func listGist[T any](label string, items []T, gistOf func(T) string) string {
	if items == nil {
		return "[]" + label + "(nil)"
	}
	gists := make([]string, len(items))
	for i, item := range items {
		gists[i] = gistOf(item)
	}
	return "[]" + label + "{" + strings.Join(gists, ", ") + "}"
}
