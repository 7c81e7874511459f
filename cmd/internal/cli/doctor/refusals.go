package doctor

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/mail/oauth"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/message"
)

// Providers give one code for many causes, and tell them apart only in words.
var (
	wantsAppPassword = regexp.MustCompile(`(?i)app(lication)?([- ]specific)?[- ]password`)
	wantsOAuth       = regexp.MustCompile(`(?i)basic ?auth\w* ?(is )?(disabled|blocked)`)
	wantsBrowser     = regexp.MustCompile(`(?i)web ?browser|web ?login|locked|suspended`)
	wantsEncryption  = regexp.MustCompile(`(?i)PRIVACYREQUIRED|STARTTLS|encryption required`)
	switchedOff      = regexp.MustCompile(`(?i)SmtpClientAuthentication is disabled|not enabled for IMAP|IMAP (access )?is disabled`)
	notConnected     = regexp.MustCompile(`(?i)authenticated but not connected`)
)

func explainToken(err error) string {
	switch {
	case errors.Is(err, oauth.ErrNoToken):
		return "Sign in as the club's account, with: `induna login`"
	case errors.Is(err, oauth.ErrRevoked):
		return "The provider has withdrawn Induna's permission, as it may after a change of password or a long silence. " +
			"To give it again, run: `induna login`"
	case errors.Is(err, oauth.ErrClient):
		return "The provider does not accept the app. " +
			"Check client_id, client_secret, tenant and scopes under [mail.oauth] against its registration; " +
			"a secret may have expired."
	case errors.Is(err, oauth.ErrUnavailable):
		return "The provider's sign-in service did not answer properly. " +
			"Check this machine's connection and any mail.oauth.token_url, and try again later. There is no need to sign in again."
	}
	return ""
}

func explainLogin(m *config.Mail, e server, err error) string {
	// Exchange may say this at the login, or at any command after it.
	if notConnected.MatchString(err.Error()) {
		return explainNotConnected(m)
	}
	refusal, ok := errors.AsType[*mailer.LoginError](err)
	if !ok {
		return ""
	}
	const useOAuth = "This provider takes no passwords from mail programs, only OAuth. " +
		"To set that up, run: `induna init --force` Then sign in with: `induna login`"
	said := refusal.Error()
	mechanismErr, isMechanismErr := errors.AsType[*mailer.MechanismError](err)
	switch {
	case e.Security == mailer.Plaintext && (wantsEncryption.MatchString(said) || isMechanismErr && len(mechanismErr.Offered) == 0):
		return fmt.Sprintf(`The server takes logins only over an encrypted connection. `+
			`Under [%s], set security = "starttls".`, e.table)
	case isMechanismErr:
		offersOAuth := slices.Contains(mechanismErr.Offered, mailer.XOAuth2) || slices.Contains(mechanismErr.Offered, mailer.OAuthBearer)
		if m.OAuth == nil && offersOAuth {
			return useOAuth
		} else if m.OAuth != nil && len(mechanismErr.Offered) > 0 {
			return "This server does not offer OAuth. Take out [mail.oauth], and give mail.password_file instead."
		}
		return fmt.Sprintf("This port takes no login that Induna can give. Check %s.port (usually %d or %d).",
			e.table, e.tlsPort, e.startTLSPort)
	case switchedOff.MatchString(said):
		return fmt.Sprintf("%s is switched off for this mailbox, or the login is another account's. "+
			"Switch it on in the account's settings, or ask its administrator to.", e.protocol)
	case wantsAppPassword.MatchString(said):
		return "The provider wants an app password, which it makes for one program, and not the account's own. " + getAppPassword(m)
	case wantsBrowser.MatchString(said):
		return "The provider has locked the account or doubts this login. " +
			"Sign in to it in a browser, answer any questions, and try again."
	case m.Mechanism != "":
		return "The login was refused. First take out mail.mechanism, so that Induna picks a way that the server offers."
	case m.OAuth != nil:
		return fmt.Sprintf("The server refused even a new token. Sign in again, and take care to do so as %s: `induna login` "+
			"If that does not help, check mail.oauth.scopes, and that %s is switched on for the mailbox.", m.Username, e.protocol)
	case m.Preset.NeedsOAuth || wantsOAuth.MatchString(said):
		return useOAuth
	case m.Preset.AppPassword != "":
		return m.Preset.Title + " refused the password. " +
			"It takes only an app password, and never the account's own. " + getAppPassword(m)
	}
	return fmt.Sprintf("The server refused the login name or the password. Type the password again in %s. "+
		"If the provider's login name is not %s, give it as mail.username. "+
		"An account with two-step sign-in needs an app password.", passwordPlace(m), m.Username)
}

func explainNotConnected(m *config.Mail) string {
	advice := "IMAP is switched off for this mailbox, or the login is another account's. " +
		"Switch it on in the account's settings, or ask its administrator to."
	if m.OAuth != nil {
		advice += fmt.Sprintf(" Then sign in again, and take care to do so as %s: `induna login`", m.Username)
	}
	return advice + " Exchange also says this for a while when a mailbox is new, or has too many connections."
}

func getAppPassword(m *config.Mail) string {
	where := m.Preset.AppPassword
	if where == "" {
		where = "Make one in the account's security settings."
	}
	return where + " Put it in " + passwordPlace(m) + "."
}

func passwordPlace(m *config.Mail) string {
	if m.PasswordFile != "" {
		return m.PasswordFile
	}
	return "the variable that mail.password_env names"
}

// explainRefusal says why a server that took the login might not take a letter.
func explainRefusal(err error) string {
	refusal, ok := errors.AsType[*mailer.Refusal](err)
	if !ok {
		return "The server was busy, or the connection failed. " +
			"Try again; if this lasts, a virus scanner or firewall may be interfering."
	}
	switch refusal.Fault {
	case message.OverQuota:
		return "The account has used up its allowance of letters, or its mailbox is full. " +
			"Make room or wait a day, and set mail.per_day and mail.per_minute under the provider's limits."
	case message.BadSender:
		return "The provider does not let this login send from that address. " +
			"Make mail.address the account's own address, or add it as an alias in the account's settings."
	case message.Deferred:
		return "The server is putting letters off for now. Check that the mailbox is not full, and try again in a few minutes."
	case message.BadRecipient:
		return "The server knows no such address. Check the spelling of mail.address."
	}
	return "The provider's rules forbid the letter. " +
		"Check mail.address, and sign in to the account in a browser, " +
		"since a new or idle one may have to be confirmed before it can send."
}
