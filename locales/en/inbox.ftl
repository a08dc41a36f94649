### The inbox: tickets, blocking, and answers that are kept.

## Passing things on

ask-pass-on = Shall I pass this on to the team?
choice-pass-on = Yes, pass it on
choice-no-thanks = No, thanks
tell-the-team-directly = I can't pass that on to the team from here. Please get in touch directly.
no-team = I'm afraid there is nobody here that I can pass things on to.
no-answer = I don't know that, I'm afraid.
ticket-opened = I've passed it on to the team (ticket #{ $number }). Any answer will come here.
ticket-also-noted = I've also noted it under your child's remarks.
ticket-in-remarks = It is now in the remarks, and on the lists.
ticket-notice =
    { $answer ->
        [yes] **An answer to your message**
       *[no] **A message for the team**
    }
ticket-stays-open = The team still has your message, and its answer will come here.
handover-title = **Someone would like to talk to a person**
handover-who =
    { $who }, in { $language ->
        [en] English
       *[de] German
    }. I pass on all that they write until the ticket is closed.
handover-over =
    { $open ->
        [yes] I have taken the chat back. The ticket stays open until you answer or close it.
       *[no] is closed, and I have taken the chat back.
    }
reply-to = You wrote: “{ $words }”
tell-may-answer = You can answer right here.

## The inbox

inbox-title =
    { $count ->
        [0] No ticket is open.
        [one] **One ticket is open**
       *[other] **{ $count } tickets are open**
    }
inbox-reminder = **Still waiting for an answer ({ $count }):** { $numbers }
inbox-wants-person = Would like to talk to a person.
inbox-note =
    { $team ->
        [yes] The team, { $time }:
       *[no] { $time }:
    }
choice-ticket = Ticket #{ $number }
choice-reply = Answer
choice-close = Close
choice-block = Block
choice-yes-close = Yes, close
choice-yes-block = Yes, block
usage-reply = Send { $slash }reply with the ticket's number and your text, or { $slash }release with the number to close it.
admin-ask-text = To: { $to }
    What shall I write?
admin-confirm-text = Shall I send this to { $to }?
admin-confirm-close = Close this ticket without an answer?
ticket-answered = Your answer to #{ $number } is on its way to { $to }.
ticket-closed = Ticket #{ $number } is closed.
usage-block = To silence someone, send { $slash }block with the number of their ticket.
blocked-count = Blocked now: { $count }
choice-unblock = Unblock { $who }
block-not-admins = An admin can't be blocked.
admin-confirm-block = Block { $who }? I would then ignore all that they write.
blocked = { $who } is blocked, and I ignore all that they write. To undo it: { $slash }unblock { $user }
unblocked = { $who } can write again.

## Answers that are kept

ask-keep-answer = Shall I give this answer myself from now on, to any parent who asks about “{ $subject }”?
choice-keep-answer = Yes, keep it
choice-just-once = No, just this once
answer-kept = From now on I answer questions about “{ $subject }” with that.
answer-removed = I no longer give this answer about “{ $subject }”:
admin-ask-answer = What shall I answer about “{ $subject }”?
answers-full = I can keep up to { $most } answers. Please remove one first.
answers-title =
    { $count ->
        [0] I have kept none of your answers yet.
       *[other] **Your answers that I give myself**
    }
answers-missing = Parents often ask about these, and I have no answer: { $topics }.
usage-answers = Tap one to change or add it, or send { $slash }answers with its number and the new text.
topic =
    { $topic ->
        [bring] what to bring
       *[other] { $name }
    }
ask-pass-on-and-note = Shall I pass this on to the team, and note it in the remarks for the leaders?
