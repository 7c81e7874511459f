package message

// From lets Compose take a mailer.Account until its callers have moved on.
func (f From) From() From { return f }
