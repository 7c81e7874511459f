package request

import (
	"fmt"
	"slices"

	"github.com/induna/induna/engine"
)

// Orders are published, and the journal keeps them for good. So a mail address in one, or a file that a seal names, is
// kept beside the journal as press is, and the order has a label for it. As a letter is sent to a seat, each label
// in it gets its address back, or its file attached. The game itself thus decides who may have them.

// mostLabels bounds the entries that one letter can add to a journal.
const mostLabels = 100

// labeller puts labels in a seat's orders.
type labeller struct {
	*ForGame
	seat Seat
}

// label rewrites the letter's orders, and lists what their labels stand for.
func (r labeller) label() {
	r.unlabelled = r.Orders.Orders()
	var texts []string
	for _, line := range r.Orders.Lines {
		texts = append(texts, r.labelLine(line))
	}
	if r.Labelled == nil {
		return
	}
	if len(r.Labelled) > mostLabels {
		r.addFileMistake(r.Labelled[mostLabels].Label(),
			"A letter's orders can hold %d mail addresses and sealed files. Send a longer list as press.", mostLabels)
		r.Muddled = true
		return
	}
	labelled := r.seat.view.Check(texts)
	for i, line := range labelled.Lines {
		if typed := r.Orders.Lines[i]; line.Verdict != typed.Verdict {
			r.addFileMistake(typed.Text, "This cannot be played with a mail address or a file in it. Leave that out, or make the line shorter.")
			r.Muddled = true
			return
		}
	}
	r.Orders = labelled
}

func (r labeller) labelLine(line engine.Line) string {
	for _, a := range r.sealed {
		end := sealedMention(line, a)
		if end < 0 {
			continue
		}
		file := FileOf(a)
		label := r.addLabel(engine.Press{Kind: engine.SealedFile, Lines: []string{}, Files: []engine.File{file}}, file.SHA256.String())
		start := len(line.Text) - len(line.Sealed)
		line.Text = fmt.Sprintf("%s (%s, SHA-256 %s)%s", line.Text[:end], label, file.SHA256, line.Text[end:])
		line.Sealed = line.Text[start:]
	}
	if line.Verdict != engine.Accepted && line.Verdict != engine.Wrong {
		return line.Text
	}
	return engine.ReplaceAddresses(line.Text, func(address string) string {
		return r.addLabel(engine.Press{Kind: engine.WithheldAddress, Lines: []string{address}}, address)
	})
}

// addLabel returns the same label whenever one holder of a seat gives the same content.
func (r labeller) addLabel(kept engine.Press, content string) string {
	kept.To = []engine.Role{r.seat.role}
	kept.Salt = r.seat.secret.Sign(fmt.Sprintf("label %s %d %s", r.seat.role, r.seat.since, content))
	r.Labelled = append(r.Labelled, kept)
	return kept.Label()
}

// WithholdsAddress reports whether a label stands for a mail address in the letter's orders.
func (r ForGame) WithholdsAddress() bool {
	return slices.ContainsFunc(r.Labelled, func(p engine.Press) bool { return p.Kind == engine.WithheldAddress })
}
