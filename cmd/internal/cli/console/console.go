// Package console talks with the host, at a terminal or through a pipe.
package console

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/term"
	xunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const width = 79

// Console asks questions until its context ends.
type Console struct {
	ctx   context.Context
	in    *os.File
	out   io.Writer
	lines *bufio.Reader
}

// New reads answers from in, which need not be a terminal.
func New(ctx context.Context, in *os.File, out io.Writer) *Console {
	c := &Console{ctx: ctx, in: in, out: out}
	var text io.Reader = in
	// Windows may pipe UTF-16. A terminal is read as it is, since the decoder waits for three bytes and an answer may be only Enter.
	if !c.terminal() {
		text = transform.NewReader(in, xunicode.BOMOverride(transform.Nop))
	}
	c.lines = bufio.NewReader(text)
	return c
}

func (c *Console) terminal() bool { return term.IsTerminal(int(c.in.Fd())) }

// Say prints a paragraph.
func (c *Console) Say(text string) { fmt.Fprintf(c.out, "\n%s\n", Wrap("", text)) }

// Line returns the next line without its surrounding space, or io.EOF.
func (c *Console) Line() (string, error) {
	return c.await(func() ([]byte, error) {
		line, err := c.lines.ReadBytes('\n')
		if len(line) > 0 {
			return line, nil
		}
		return nil, err
	})
}

// await lets Ctrl-C end a read, which nothing else can.
func (c *Console) await(read func() ([]byte, error)) (string, error) {
	var line []byte
	done := make(chan error, 1)
	go func() {
		var err error
		line, err = read()
		done <- err
	}()
	select {
	case <-c.ctx.Done():
		return "", errors.New("interrupted")
	case err := <-done:
		return strings.TrimSpace(string(line)), err
	}
}

func (c *Console) hiddenLine() (string, error) {
	fd := int(c.in.Fd())
	state, err := term.GetState(fd)
	if err != nil {
		return c.Line()
	}
	defer fmt.Fprintln(c.out)
	defer term.Restore(fd, state) //nolint:errcheck // An interrupted read would leave the echo off.
	return c.await(func() ([]byte, error) { return term.ReadPassword(fd) })
}

// Question is one thing to ask.
type Question struct {
	Text string
	// Default stands for an empty answer. With none, an answer is needed unless Optional.
	Default          string
	Optional, Hidden bool
	// Check, if set, says what is wrong with an answer.
	Check func(string) error
}

// Ask returns a good answer. Only a terminal is asked again after a bad one,
// since a pipe's next line was meant for the next question.
func (c *Console) Ask(q Question) (string, error) {
	prompt := q.Text
	read := c.Line
	if q.Default != "" {
		prompt += " [" + q.Default + "]"
	}
	if q.Hidden {
		read = c.hiddenLine
	}
	for {
		fmt.Fprintf(c.out, "%s: ", prompt)
		answer, err := read()
		ended := errors.Is(err, io.EOF)
		if !c.terminal() || err != nil {
			fmt.Fprintln(c.out)
		}
		if err != nil && (!ended || c.terminal()) {
			return "", errors.New("interrupted")
		}
		answer, err = q.accept(answer)
		if err == nil {
			return answer, nil
		}
		if !c.terminal() {
			return "", fmt.Errorf("%s: %w", q.Text, err)
		}
		fmt.Fprintf(c.out, "%s\n", Wrap("  ", "Try again: "+err.Error()+"."))
	}
}

func (q Question) accept(answer string) (string, error) {
	switch {
	case answer == "" && (q.Default != "" || q.Optional):
		return q.Default, nil
	case answer == "":
		return "", errors.New("an answer is needed")
	case !utf8.ValidString(answer):
		return "", errors.New("the answer is not UTF-8 text")
	case strings.ContainsFunc(answer, unicode.IsControl):
		return "", errors.New("the answer has a character that cannot be seen, such as an arrow key's")
	case q.Check != nil:
		return answer, q.Check(answer)
	}
	return answer, nil
}

var (
	controls = regexp.MustCompile(`\p{Cc}`)
	// unbroken is a word, or what the host may have to copy: a short quotation, or a setting and its value.
	unbroken = regexp.MustCompile(`("[^"]{1,40}"| = |[^ ])+`)
)

// Wrap fits text to a terminal behind a lead, under which later lines are indented.
// It drops control characters, by which a server's words could command the terminal.
func Wrap(lead, text string) string {
	var b strings.Builder
	b.WriteString(lead)
	column := len(lead)
	for i, word := range unbroken.FindAllString(controls.ReplaceAllString(text, " "), -1) {
		length := len([]rune(word))
		if i > 0 && column+1+length > width {
			b.WriteString("\n" + strings.Repeat(" ", len(lead)))
			column = len(lead)
		} else if i > 0 {
			b.WriteByte(' ')
			column++
		}
		b.WriteString(word)
		column += length
	}
	return b.String()
}
