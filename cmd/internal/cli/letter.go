package cli

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"

	"github.com/induna/induna/mailer/message"
)

type letterCommand struct {
	File string `arg:"" help:"A saved letter, such as reply.eml, or - for standard input."`
	JSON bool   `help:"Print JSON."`
}

// reading is how a letter would be read. Users' scripts rely on its JSON form. It never
// holds a key, since people paste it into bug reports.
type reading struct {
	Machine bool     `json:"machine"`
	Marked  bool     `json:"marked,omitempty"`
	Lines   []string `json:"lines"`
	From    string   `json:"from"`
	Subject string   `json:"subject"`
	HasKey  bool     `json:"has_key"`
	Forged  bool     `json:"forged"`
	Bounce  bool     `json:"bounce"`
	Reason  string   `json:"reason,omitempty"`
	Fault   string   `json:"fault,omitempty"`
	Unread  []string `json:"unread,omitempty"`
}

func (l letterCommand) Run(c club) error {
	settings, err := c.loadOrDefaults()
	if err != nil {
		return err
	}
	// One byte over the limit is enough to show that a letter is too large.
	raw, err := l.contents(settings.Limits.LetterBytes + 1)
	if err != nil {
		return fmt.Errorf("reading the letter: %w", err)
	}
	r := readingOf(message.Read(message.Arrival{Raw: raw}, settings.Limits))
	if l.JSON {
		return PrintJSON(r)
	}
	r.print()
	return nil
}

func (l letterCommand) contents(limit int64) ([]byte, error) {
	file := os.Stdin
	name := "standard input"
	if l.File != "-" {
		var err error
		file, err = openNamed(l.File)
		if err != nil {
			return nil, err
		}
		defer file.Close() //nolint:errcheck // It was only read.
		name = l.File
	}
	raw, err := io.ReadAll(io.LimitReader(file, limit))
	switch {
	case err != nil:
		return nil, err
	case len(raw) == 0:
		return nil, fmt.Errorf("%s is empty", name)
	case bytes.HasPrefix(raw, []byte("\xd0\xcf\x11\xe0")):
		return nil, fmt.Errorf("%s is an Outlook .msg file or an Office document; save the letter as .eml", name)
	}
	// An editor's byte order mark or empty first line would hide the header.
	if int64(len(raw)) < limit {
		raw = bytes.TrimLeft(raw, "\ufeff\r\n")
	}
	return raw, nil
}

func readingOf(l message.Letter) reading {
	r := reading{
		Machine: l.Machine && !l.SeemsPlayed(),
		Marked:  l.Marks != nil,
		Lines:   []string{},
		From:    message.StripKeys(l.From),
		Subject: message.StripKeys(l.Subject),
		HasKey:  len(l.Answered)+len(l.Mentioned) > 0,
		Forged:  l.Forged,
		Bounce:  l.Bounce != nil,
		Unread:  l.Unread,
	}
	for _, line := range l.Lines {
		if line != "" {
			r.Lines = append(r.Lines, message.StripKeys(line))
		}
	}
	if l.Bounce != nil {
		r.Reason = l.Bounce.Reason
	}
	if l.Fault != nil {
		r.Fault = l.Fault.Error()
	}
	return r
}

func (r reading) print() {
	key := "none"
	if r.HasKey {
		key = "found (not shown)"
	}
	from := cmp.Or(r.From, "no usable address, so it would not be answered")
	fmt.Printf("From:     %s\nSubject:  %s\nKey:      %s\n\n", from, r.Subject, key)
	if r.Forged {
		fmt.Print("The receiving server reported a DMARC failure, so no orders would count.\n\n")
	}
	if r.Marked {
		fmt.Print("It is marked as list or automatic mail, so it counts only with a player's address, key, " +
			"and orders or commands.\n\n")
	}
	switch {
	case r.Bounce:
		fmt.Printf("This is a bounce, and would not be answered.\nReason: %s\n", cmp.Or(r.Reason, "none given"))
	case r.Machine && (!r.Marked || !r.HasKey):
		fmt.Println("This is automatic mail, and would be neither answered nor obeyed.")
	case r.Fault != "":
		fmt.Printf("It would be refused, because %s.\n", r.Fault)
	case len(r.Lines) == 0:
		fmt.Println("Nothing was typed, apart from any quotation or signature.")
	default:
		fmt.Println("Typed:")
		for _, line := range r.Lines {
			fmt.Println("  " + line)
		}
	}
	if r.Unread != nil && !r.Machine {
		fmt.Println("\nAttached, and not read as orders:")
		for _, name := range r.Unread {
			fmt.Println("  " + name)
		}
	}
}
