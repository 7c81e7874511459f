package doctor

import (
	"cmp"
	"context"
	"fmt"

	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/host/localmail"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/mailbox"
)

// server is one of an account's two servers.
type server struct {
	mailer.Server
	// table is its place in the settings, and job what it is for.
	table, protocol, job string
	// tlsPort and startTLSPort are the usual ones. RFC 8314 §3.
	tlsPort, startTLSPort int
}

func imapServer(a mailer.Account) server {
	return server{Server: a.IMAP, table: "mail.imap", protocol: "IMAP", job: "read", tlsPort: 993, startTLSPort: 143}
}

func smtpServer(a mailer.Account) server {
	return server{Server: a.SMTP, table: "mail.smtp", protocol: "SMTP", job: "send", tlsPort: 465, startTLSPort: 587}
}

func (e server) String() string {
	how := map[mailer.Security]string{
		mailer.ImplicitTLS: "TLS",
		mailer.StartTLS:    "STARTTLS",
		mailer.Plaintext:   "unencrypted, within this machine",
	}
	return fmt.Sprintf("%s (%s, %s)", e.Addr, e.protocol, how[e.Security])
}

// mail is the [mail] table, which is blank for the post office.
func (d *Doctor) mail() *config.Mail { return cmp.Or(d.config.Mail, &config.Mail{}) }

func (d *Doctor) checkAccount(ctx context.Context) {
	d.withClub(func() {})
	if d.running && localmail.InUse(d.config.Data) {
		d.note("The running moderator is using the built-in post office, and not this account. %s", restartAdvice)
		d.running = false
	}
	account, err := d.config.Mail.Account()
	if err != nil {
		d.problem("A file or variable that the settings name cannot be used.", "Correct this: "+err.Error(), nil)
		return
	}
	if account.Tokens != nil {
		if _, err := account.Tokens.Token(ctx, ""); err != nil {
			d.problem("Induna has no token to log in with.",
				cmp.Or(explainToken(err), "Check that Induna may read and write the token file."), err)
			return
		}
		d.ok("The account is signed in with OAuth.")
	}
	d.checkServers(ctx, account)
}

// checkServers logs in to both, and if they work sends a letter from one to the other.
func (d *Doctor) checkServers(ctx context.Context, a mailer.Account) {
	a.Name = d.config.Club
	a.Timeout = min(cmp.Or(a.Timeout, d.Timeout), d.Timeout)
	loggedIn := func(e server, err error) bool {
		if err == nil {
			d.ok("Logged in as %s to %s mail at %s.", a.Username, e.job, e)
		} else if ctx.Err() == nil {
			d.problem(fmt.Sprintf("Cannot %s mail at %s.", e.job, e), d.explain(ctx, a, e, err), err)
		}
		return err == nil
	}
	var info mailer.ServerInfo
	client, err := a.Browse(ctx)
	canRead := loggedIn(imapServer(a), err)
	if canRead {
		defer client.Close()
		info, canRead = d.checkFolders(client)
	}
	sender, err := a.Connect(ctx)
	if !loggedIn(smtpServer(a), err) {
		return
	}
	defer sender.Close()
	if canRead {
		d.checkLetter(ctx, a, sender, testMailbox{client, info})
	}
}

func (d *Doctor) checkFolders(client *mailer.Client) (mailer.ServerInfo, bool) {
	named := d.mail().JunkFolder
	info, err := client.Inspect(named)
	if err != nil && notConnected.MatchString(err.Error()) {
		d.problem("The server took the login, but will not open the mailbox.", explainNotConnected(d.mail()), err)
		return info, false
	}
	if err != nil {
		d.problem(fmt.Sprintf("The folder %s cannot be found or made.", mailbox.Handled),
			"Induna moves letters there once it has dealt with them. "+
				"Check that the mailbox is not full, or make the folder in your mail program.", err)
		return info, false
	}
	switch {
	case info.Junk != "":
		d.ok("The junk folder is %q. It is watched as well as the inbox.", info.Junk)
	case named != "":
		d.problem(fmt.Sprintf("There is no folder %q.", named), "Correct mail.junk_folder, "+
			"or take it out so that Induna looks for the junk folder itself.", nil)
	case d.config.Mail != nil:
		d.note("No junk folder was found. If the account has one, give its name as mail.junk_folder, " +
			"or orders filed there will be missed.")
	}
	if !info.Idle {
		d.note("The server does not announce new mail (no IDLE), "+
			"so a letter may wait %.0f seconds to be seen. mail.poll sets that time.", d.config.Poll.Seconds())
	}
	if !info.Move {
		d.note("The server cannot move letters (no MOVE), so Induna copies each to %s and then removes the original.", info.Handled)
	}
	return info, true
}
