package providertest

import (
	"bytes"
	"fmt"
	"net"
	"net/textproto"
	"slices"
	"strings"
	"sync"

	"github.com/induna/induna/mailer/message"
)

// The server is written out here since a library would not say the providers' words at every stage.

func (p *Provider) listen() (addr string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		p.t.Fatal(err)
	}
	var accepting, sessions sync.WaitGroup
	accepting.Go(func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			s := p.admit(conn)
			sessions.Go(s.serve)
		}
	})
	p.t.Cleanup(func() {
		_ = listener.Close()
		accepting.Wait()
		p.HangUp()
		sessions.Wait()
	})
	return listener.Addr().String()
}

// HangUp drops every SMTP connection, as a server does with those that are idle.
func (p *Provider) HangUp() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for conn := range p.open {
		_ = conn.Close()
	}
	clear(p.open)
}

// session is one SMTP connection.
type session struct {
	*Provider
	conn net.Conn
	text *textproto.Conn
	// surplus is true if it is one more than the provider allows.
	surplus bool
	to      string
}

func (p *Provider) admit(conn net.Conn) *session {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.open[conn] = true
	p.counts.Connections++
	p.counts.MostAtOnce = max(p.counts.MostAtOnce, len(p.open))
	most := p.options.MostConnections
	return &session{Provider: p, conn: conn, text: textproto.NewConn(conn), surplus: most > 0 && len(p.open) > most}
}

func (s *session) serve() {
	defer func() { _ = s.conn.Close() }()
	defer s.leave()
	reply := s.answer(Greeting, "220 club.test ESMTP")
	for !strings.HasPrefix(reply, "421") && !strings.HasPrefix(reply, "221") {
		if s.text.PrintfLine("%s", reply) != nil {
			return
		}
		line, err := s.text.ReadLine()
		if err != nil {
			return
		}
		reply = s.handle(line)
	}
	// The client may call again as soon as it has heard this.
	s.leave()
	_ = s.text.PrintfLine("%s", reply)
}

func (s *session) leave() {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.open, s.conn)
}

// answer returns any refusal at a stage, and otherwise the usual reply.
func (s *session) answer(stage Stage, usual string) string {
	if reply := s.replyAt(stage, s.to); reply != nil {
		return reply.Text
	}
	return usual
}

func (s *session) handle(line string) string {
	verb, rest, _ := strings.Cut(line, " ")
	switch strings.ToUpper(verb) {
	case "EHLO":
		if s.options.RefusesLocalhost && slices.Contains([]string{"localhost", "localhost.localdomain", "[127.0.0.1]"}, rest) {
			return s.say(noLocalhost)
		}
		return s.answer(Hello, "250-club.test\r\n250-ENHANCEDSTATUSCODES\r\n250 AUTH PLAIN")
	case "AUTH":
		s.count(&s.counts.Logins)
		return s.answer(Login, "235 2.7.0 Accepted")
	case "MAIL":
		s.count(&s.counts.Letters)
		s.to = ""
		return s.answer(Sender, "250 2.1.0 OK")
	case "RCPT":
		_, path, _ := strings.Cut(rest, "<")
		s.to, _, _ = strings.Cut(path, ">")
		return s.answer(Recipient, "250 2.1.5 OK")
	case "DATA":
		return s.takeLetter()
	case "RSET", "NOOP":
		return "250 2.0.0 OK"
	case "QUIT":
		return "221 2.0.0 Goodbye"
	}
	return "502 5.5.1 Unrecognized command"
}

func (p *Provider) count(counter *int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	*counter++
}

func (s *session) takeLetter() string {
	const broken = "421 4.4.2 The letter broke off"
	if s.text.PrintfLine("354 Go ahead") != nil {
		return broken
	}
	raw, err := s.text.ReadDotBytes()
	if err != nil {
		return broken
	}
	raw = bytes.ReplaceAll(raw, []byte("\n"), []byte("\r\n"))
	if s.surplus {
		return s.say(tooManyConnections)
	}
	if reply := s.replyAt(Data, s.to); reply != nil {
		return reply.Text
	}
	if s.options.ReplacesMessageID {
		raw, err = message.WithMessageID(raw, s.say("{id}@prod.outlook.com"))
		if err != nil {
			return "554 5.6.0 " + err.Error()
		}
	}
	s.carry(s.to, raw, s.replyAt(Afterwards, s.to))
	return "250 2.0.0 OK"
}

// carry takes an accepted letter to its reader, or brings back a failure.
func (p *Provider) carry(to string, raw []byte, failure *Reply) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case failure != nil:
		p.post(Bounce(*failure, to, raw), p.lateness)
	case strings.EqualFold(to, Address):
		p.post(raw, 0)
	default:
		p.delivered = append(p.delivered, Letter{To: to, Raw: raw, At: p.options.Now()})
	}
}

func (p *Provider) say(text string) string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.fill(Reply{Text: text}, "").Text
}

// fill and newID need the lock to be held.
func (p *Provider) fill(reply Reply, to string) *Reply {
	reply.Text = strings.NewReplacer("{to}", to, "{id}", p.newID()).Replace(reply.Text)
	return &reply
}

func (p *Provider) newID() string {
	p.serial++
	return fmt.Sprintf("VI%dPR%X", p.serial, p.serial*7919)
}
