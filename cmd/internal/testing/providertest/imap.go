package providertest

import (
	"bufio"
	"io"
	"net"
	"regexp"

	"github.com/induna/induna/mailer"
)

// Quirk is a habit of an IMAP server: wherever a line of its responses matches a pattern, it says something else.
type Quirk struct {
	Name    string
	Pattern string
	// Instead is expanded as by regexp.ReplaceAll.
	Instead string
}

const fetchResponse = `^(\* \d+ FETCH \()(UID \d+) `

// Quirks are habits that must not keep a letter from being read.
var Quirks = []Quirk{
	{"flags before the answer", fetchResponse, "$1$2 FLAGS (\\Seen))\r\n$0"},
	{"flags with no UID", fetchResponse, "${1}FLAGS (\\Seen))\r\n$0"},
	{"flags after the answer", fetchResponse + `.*INTERNALDATE.*\)\r\n`, "$0$1$2 FLAGS ())\r\n"},
	{"one item to a response", fetchResponse + `(.*\S) ((?:INTERNALDATE "|RFC822.SIZE ).*)`, "$1$2 $3)\r\n$1$2 $4"},
	{"an ampersand in a folder's name", inboxListed, "* LIST () \"/\" \"R&D\"\r\n* LIST () \"/\" Q&A\r\n$0"},
	{"a folder's name in Latin-1", inboxListed, "* LIST (\\HasNoChildren) \"/\" {8}\r\nEntw\xfcrfe\r\n$0"},
	{"a folder's name badly encoded", inboxListed, "* LIST () NIL \"&AGE-\"\r\n* LIST () \"/\" \"&2D0-\"\r\n* LIST () \"/\" \"&AOQ-&AOQ-\"\r\n$0"},
}

const inboxListed = `^\* LIST .*INBOX`

// NotConnected is Exchange's answer to the first command after a login to a mailbox that it will not serve.
var NotConnected = Quirk{"authenticated but not connected", `^(\S+) OK \[READ-WRITE\].*\r`, "$1 BAD User is authenticated but not connected.\r"}

// WithQuirk returns the account as reached through an IMAP server that has a quirk. The provider must have IMAP.
func (p *Provider) WithQuirk(quirk Quirk) mailer.Account {
	p.t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		p.t.Fatal(err)
	}
	p.t.Cleanup(func() { _ = listener.Close() })
	account := p.Account
	server := account.IMAP.Addr
	account.IMAP.Addr = listener.Addr().String()
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go quirk.relay(client, server)
		}
	}()
	return account
}

// relay ends when either side hangs up. The client reports any failure.
func (q Quirk) relay(client net.Conn, address string) {
	defer func() { _ = client.Close() }()
	server, err := net.Dial("tcp", address)
	if err != nil {
		return
	}
	go func() {
		_, _ = io.Copy(server, client)
		_ = server.Close()
	}()
	pattern := regexp.MustCompile(q.Pattern)
	responses := bufio.NewReader(server)
	for {
		line, err := responses.ReadString('\n')
		if err != nil {
			return
		}
		if _, err := io.WriteString(client, pattern.ReplaceAllString(line, q.Instead)); err != nil {
			return
		}
	}
}
