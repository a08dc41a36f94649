//! Text with a little formatting. Markup exists only in the renderers, so a user's words can never become markup.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Rich(Vec<Span>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Span {
    text: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    style: Option<Style>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Style {
    Bold,
    Code,
    Link(String),
}

/// Telegram stops formatting after about a hundred entities in a message.
const STYLED_SPANS_A_MESSAGE: usize = 90;

fn push_escaped(html: &mut String, text: &str) {
    for c in text.chars() {
        match c {
            '&' => html.push_str("&amp;"),
            '<' => html.push_str("&lt;"),
            '>' => html.push_str("&gt;"),
            '"' => html.push_str("&quot;"),
            _ => html.push(c),
        }
    }
}

impl<T: Into<String>> From<T> for Rich {
    fn from(text: T) -> Self {
        Self::styled(text.into(), None)
    }
}

impl Rich {
    fn styled(text: String, style: Option<Style>) -> Self {
        Self(if text.is_empty() { Vec::new() } else { vec![Span { text, style }] })
    }

    pub fn bold(text: impl Into<String>) -> Self {
        Self::styled(text.into(), Some(Style::Bold))
    }

    pub fn code(text: impl Into<String>) -> Self {
        Self::styled(text.into(), Some(Style::Code))
    }

    pub fn link(text: impl Into<String>, url: impl Into<String>) -> Self {
        Self::styled(text.into(), Some(Style::Link(url.into())))
    }

    /// Reads text of our own, in which `**` switches bold on and off.
    pub fn from_template(text: &str, unescape: impl Fn(&str) -> String) -> Self {
        if !text.contains('*') {
            return unescape(text).into();
        }
        let mut all = Self::default();
        for (i, part) in text.split("**").enumerate() {
            all.push(Self::styled(unescape(part), (i % 2 == 1).then_some(Style::Bold)));
        }
        all
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// For one that may be kept long.
    pub fn shrink_to_fit(&mut self) {
        self.0.shrink_to_fit();
        for span in &mut self.0 {
            span.text.shrink_to_fit();
        }
    }

    pub fn and(mut self, more: impl Into<Self>) -> Self {
        self.push(more);
        self
    }

    pub fn push(&mut self, more: impl Into<Self>) {
        let more = more.into();
        if self.is_empty() {
            return *self = more;
        }
        for span in more.0 {
            match self.0.last_mut() {
                Some(last) if last.style.is_none() && span.style.is_none() => last.text.push_str(&span.text),
                _ => self.0.push(span),
            }
        }
    }

    fn push_after(&mut self, separator: &str, more: Self) {
        if !self.is_empty() && !more.is_empty() {
            match self.0.last_mut() {
                Some(last) if last.style.is_none() => last.text.push_str(separator),
                _ => self.push(separator),
            }
        }
        self.push(more);
    }

    pub fn sentence(&mut self, more: impl Into<Self>) {
        self.push_after(" ", more.into());
    }

    pub fn line(&mut self, more: impl Into<Self>) {
        self.push_after("\n", more.into());
    }

    pub fn paragraph(&mut self, more: impl Into<Self>) {
        self.push_after("\n\n", more.into());
    }

    pub fn bullet(&mut self, more: impl Into<Self>) {
        self.line(Self::from("• ").and(more));
    }

    pub fn join(parts: impl IntoIterator<Item = Self>, separator: &str) -> Self {
        parts.into_iter().fold(Self::default(), |mut all, part| {
            all.push_after(separator, part);
            all
        })
    }

    fn render(&self, span: impl Fn(&str, Option<&Style>) -> String) -> String {
        self.0.iter().map(|s| span(&s.text, s.style.as_ref())).collect()
    }

    pub fn plain(&self) -> String {
        self.render(|text, style| match style {
            Some(Style::Link(url)) if url != text => format!("{text} ({url})"),
            _ => text.to_owned(),
        })
    }

    /// For a terminal: bold, and links that can be clicked.
    pub fn ansi(&self) -> String {
        self.render(|text, style| {
            let text = text.replace(|c: char| c.is_control() && c != '\n', " ");
            match style {
                Some(Style::Bold | Style::Code) => format!("\x1b[1m{text}\x1b[22m"),
                Some(Style::Link(url)) => format!("\x1b]8;;{url}\x1b\\\x1b[4m{text}\x1b[24m\x1b]8;;\x1b\\"),
                None => text,
            }
        })
    }

    /// Line breaks stay as they are.
    pub fn html(&self) -> String {
        let mut html = String::with_capacity(self.0.iter().map(|span| span.text.len() + "<b></b>".len()).sum());
        for Span { text, style } in &self.0 {
            let (opening, closing) = match style {
                Some(Style::Bold) => ("<b>", "</b>"),
                Some(Style::Code) => ("<code>", "</code>"),
                Some(Style::Link(url)) => {
                    html.push_str("<a href=\"");
                    push_escaped(&mut html, url);
                    ("\">", "</a>")
                }
                None => ("", ""),
            };
            html.push_str(opening);
            push_escaped(&mut html, text);
            html.push_str(closing);
        }
        html
    }

    pub fn markdown(&self) -> String {
        let escape = |t: &str| {
            let marked = t.chars().flat_map(|c| "\\`*_[]<>#|".contains(c).then_some('\\').into_iter().chain([c]));
            marked.collect::<String>().replace("• ", "- ")
        };
        self.render(|text, style| match style {
            Some(Style::Bold | Style::Code) => format!("**{}**", escape(text)),
            Some(Style::Link(url)) => format!("[{}]({})", escape(text), url.replace('(', "%28").replace(')', "%29")),
            None => escape(text),
        })
    }

    fn units(&self) -> usize {
        self.0.iter().map(|span| span.text.encode_utf16().count()).sum()
    }

    fn fits(&self, limit: usize) -> bool {
        let markup: usize =
            self.0.iter().map(|s| if let Some(Style::Link(url)) = &s.style { url.len() } else { 0 }).sum();
        self.units() <= limit && markup <= 2 * limit && self.0.len() <= 2 * STYLED_SPANS_A_MESSAGE
    }

    /// Pieces of at most `limit` UTF-16 units, cut between paragraphs where possible, else lines, else words.
    pub fn split(self, limit: usize) -> Vec<Self> {
        let mut parts = self.split_at(&["\n\n", "\n", " ", ""], limit);
        parts.retain(|part| part.0.iter().any(|span| !span.text.trim().is_empty()));
        parts
    }

    fn split_at(self, separators: &[&str], limit: usize) -> Vec<Self> {
        let Some((separator, finer)) = separators.split_first().filter(|_| !self.fits(limit)) else {
            return vec![self];
        };
        let mut pieces = vec![Self::default()];
        for span in self.0 {
            for (i, text) in span.text.split(separator).enumerate() {
                let piece = Self::styled(text.to_owned(), span.style.clone());
                match pieces.last_mut() {
                    Some(last) if i == 0 => last.push(piece),
                    _ => pieces.push(piece),
                }
            }
        }
        let mut parts: Vec<Self> = Vec::new();
        for piece in pieces {
            let joined = parts.last().map(|last| last.clone().and(*separator).and(piece.clone()));
            match (joined.filter(|joined| joined.fits(limit)), parts.last_mut()) {
                (Some(joined), Some(last)) => *last = joined,
                _ => parts.extend(piece.split_at(finer, limit)),
            }
        }
        parts
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typed_markup_stays_text() {
        let text = Rich::bold("<i>").and(" & [a](b) *c*");
        assert_eq!(text.html(), "<b>&lt;i&gt;</b> &amp; [a](b) *c*");
        assert_eq!(text.markdown(), r"**\<i\>** & \[a\](b) \*c\*");
    }

    #[test]
    fn long_text_is_cut_between_paragraphs_and_loses_nothing() {
        let text = Rich::bold("Day 1").and("\naaaa\n\nbbbb bbbb\n\n").and("😀".repeat(9));
        let parts: Vec<_> = text.split(12).iter().map(Rich::plain).collect();
        assert_eq!(parts, ["Day 1\naaaa", "bbbb bbbb", "😀😀😀😀😀😀", "😀😀😀"]);
    }
}
