mod archives;
mod folders;
