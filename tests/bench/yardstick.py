#!/usr/bin/env python3
"""A bare aiogram bot to hold Lotse against: it keeps each answer on disk, unread, and asks the next question.

`run.py load --yardstick` starts it in Lotse's place, in a folder with a lotse.toml.
"""

import asyncio
import sqlite3
import tomllib
from pathlib import Path

from aiogram import Bot, Dispatcher
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import TelegramAPIServer
from aiogram.types import Message

ANSWERS_A_FORM = 8


async def main() -> None:
    settings = tomllib.loads(Path("lotse.toml").read_text())
    telegram, admin = settings["telegram"], int(settings["admin"]["notify"][0].removeprefix("telegram:"))
    bot = Bot(telegram["token"], AiohttpSession(api=TelegramAPIServer.from_base(telegram["api_url"])))
    database, dispatcher = sqlite3.connect("yardstick.db"), Dispatcher()
    database.executescript("""
        pragma journal_mode = wal; pragma synchronous = full;
        create table if not exists answers (chat integer, text text);
        create index if not exists by_chat on answers (chat);
    """)

    @dispatcher.message()
    async def keep(message: Message) -> None:
        with database:
            database.execute("insert into answers values (?, ?)", (message.chat.id, message.text))
        [count] = database.execute("select count(*) from answers where chat = ?", (message.chat.id,)).fetchone()
        await message.answer(f"Question {count + 1}")
        if count == ANSWERS_A_FORM:
            await bot.send_message(admin, f"A form from {message.chat.id}")

    await dispatcher.start_polling(bot)


if __name__ == "__main__":
    asyncio.run(main())
