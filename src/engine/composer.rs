//! The replies of one turn, as they are put together.

use crate::message::{Reply, Rich};

#[derive(Default)]
pub(super) struct Composer {
    replies: Vec<Reply>,
    text: Rich,
}

impl Composer {
    pub fn say(&mut self, text: impl Into<Rich>) {
        self.text.paragraph(text);
    }

    /// Files and buttons end a message; what is said afterwards begins the next.
    pub fn send(&mut self, reply: Reply) {
        self.say(reply.text);
        // Buttons need words to stand under.
        if let Some(last) = self
            .replies
            .last_mut()
            .filter(|last| self.text.is_empty() && reply.files.is_empty() && last.buttons.is_none())
        {
            last.buttons = reply.buttons;
            return;
        }
        if !reply.files.is_empty() || reply.buttons.is_some() {
            self.replies.push(Reply { text: std::mem::take(&mut self.text), ..reply });
        }
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty() && self.replies.is_empty()
    }

    pub fn finish(mut self) -> Vec<Reply> {
        if !self.text.is_empty() {
            self.replies.push(self.text.into());
        }
        self.replies
    }
}
